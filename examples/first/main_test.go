package main

func Example() {
	main()
	// Output:
	// 1s walks
	// 2s chases
	// 3s attacks, and is hit
	// 4s attacks, and is hit
	// 5s runs to the pack
	// 6s runs to the pack
	// 6s heals
	// 7s walks
}
