package main

func Example() {
	main()
	// Output:
	// 00:00 goes down the mine
	// 01:00 digs up a nugget, and has 1
	// 02:00 digs up a nugget, and has 2
	// 03:00 digs up a nugget, and has 3
	// 04:00 climbs out
	// 04:00 has 3 in the bank
	// 05:00 goes down the mine
	// 05:00 digs up a nugget, and has 1
	// 06:00 digs up a nugget, and has 2
	// 07:00 climbs out
	// 07:00 heads for the saloon
	// 07:00 drinks
	// 08:00 goes down the mine
	// 08:00 digs up a nugget, and has 3
	// 09:00 climbs out
	// 09:00 has 6 in the bank
	// 10:00 goes to bed
	// 10:00 snores
	// 11:00 snores
	// 12:00 snores
	// 13:00 goes down the mine
	// 13:00 digs up a nugget, and has 1
	// 14:00 climbs out
	// 14:00 heads for the saloon
	// 14:00 drinks
	// 15:00 goes down the mine
	// 15:00 digs up a nugget, and has 2
	// 16:00 digs up a nugget, and has 3
}
