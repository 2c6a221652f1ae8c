// Package scxml loads W3C SCXML state charts as the machines of package hfsm.
//
// List [Format] in a [load.Loader]. Expressions are a small part of ECMAScript, and
// can read the catalog's senses and conditions. Whatever is not supported, such as
// <script> or <invoke>, is a load error.
package scxml
