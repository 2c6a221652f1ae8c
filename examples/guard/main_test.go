package main

func Example() {
	main()
	// Output:
	//  1s at 0: sets off for the well
	//  2s at 2: sets off for the tower
	//  3s at 4: breaks off the walk to the tower
	//  3s at 4: hears an alarm at 1
	//  3s at 4: draws a sword
	//  4s at 3: runs
	//  5s at 2: runs
	//  6s at 1: runs
	//  6s at 1: strikes
	//  7s at 1: strikes
	//  8s at 1: looks for others
	//  9s at 1: looks for others
	// 10s at 1: puts the sword away
	// 10s at 1: carries on to the tower
	// 14s at 6: sets off for the gate
}
