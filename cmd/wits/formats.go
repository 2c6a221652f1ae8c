package main

import (
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/behavior3"
	"github.com/wits-go/wits/load/btcpp"
	"github.com/wits-go/wits/load/lua"
	"github.com/wits-go/wits/load/scxml"
)

const formatsHelp = `A file is a brain file in YAML or JSON, BehaviorTree.CPP or Groot XML, behavior3 JSON,
SCXML or a Lua script.`

// formats returns all that the commands read besides brain files.
func formats[T any]() []load.Format[T] {
	return []load.Format[T]{
		scxml.Format[T](),
		btcpp.Format[T](),
		behavior3.Format[T](),
		lua.Format[T](),
	}
}
