package main

func Example() {
	main()
	// Output:
	// bakery: open the door: failure
	// bakery: look for a key: success
	// bakery: unlock the door: success
	// bakery: open the door: success
	// bakery: go inside: success
	// bank: open the door: failure
	// bank: look for a key: failure
	// bank: smash the window: success
	// bank: go inside: success
	// heads for the cellar
	// police block the way to the cellar
	// heads for the barge
	// reaches the barge
	// the night is a success
}
