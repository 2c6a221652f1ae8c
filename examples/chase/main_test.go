package main

func Example() {
	main()
	// Output:
	//  1s the troll runs to 2
	//  2s the troll runs to 4
	//  3s the chase is aborted
	//  3s the troll roars
	//  3s the troll faces the knight
	//  5s the troll strikes, and the knight has 2 health left
	//  6s the troll roars
	//  6s the troll faces the knight
	//     the knight backs away before the next blow lands
	//  7s the troll runs to 6
	//  8s the troll runs to 8
	//     the knight shoots
	//  9s the chase is aborted
	//  9s the troll dies
}
