package main

func Example() {
	main()
	// Output:
	// the guard walks to 1
	// the guard walks to 2
	// guard.yaml:6:7: unknown node "sign"; did you mean "sing"?
	//         - sign
	//           ^
	// the guard walks to 3
	// reloaded; restarted: []
	// the guard walks to 4
	// the guard sings
}
