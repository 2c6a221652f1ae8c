package main

func Example() {
	main()
	// Output:
	//   1s  guard    [duty > calm > walk east]
	//   4s  guard    [duty > calm > walk west]
	//       something rustles at 7
	//   4s  lookout  calls the guards to 7
	//   5s  guard    is called to 7
	//   6s  guard    [duty > alert > approach > run there]
	//       an arrow hits the guard
	//   8s  guard    [heal > get patched up > limp to the infirmary]
	//   9s  guard    [heal > get patched up > bandage]
	//  10s  guard    is whole again
	//  11s  guard    [duty > alert > approach > run there]
	//  16s  guard    [duty > alert > search]
	//  18s  guard    finds only a fox, and reports back
	//  18s  guard    [duty > calm > walk east]
	//  18s  lookout  hears the all clear
	//  22s  guard    [duty > calm > walk west]
}
