package main

func Example() {
	main()
	// Output:
	// 1s to work
	// 2s success, with 3 gold
	// 3s to work
	// 4s success, with 5 gold
	// 6s to work
	// miner.yaml:14:26: miner/nap/nap/daydream: miner.lua:22: cut off after 100000 steps; is this an endless loop?
	// 7s success, with 7 gold
	// 8s to work
}
