package main

func Example() {
	main()
	// Output:
	//     on the counter: [bread/ham bread/cheese/bread]
	//  2s goes to the counter
	//  2s takes bread/cheese/bread
	//     the grocer brings 2 vegetables
	//  4s goes to the window table
	//  4s hands over bread/cheese/bread
	//  5s chops a vegetable
	//  6s chops a vegetable
	//     on the counter: [bread/ham/bread]
	//  7s goes to the counter
	//  7s takes bread/ham/bread
	//  9s goes to the corner table
	//  9s hands over bread/ham/bread
}
