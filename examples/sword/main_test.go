package main

func Example() {
	main()
	// Output:
	//   1s  ┌ hero
	//       │   buy a sword
	//       │     get gold
	//       │       go to the mine
	//       │         plan a path
	//       │         follow the path (pending)
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//   2s  ┌ hero
	//       │   buy a sword
	//       │     get gold
	//       │       go to the mine
	//       │         follow the path
	//       │           walk: village → bridge
	//       │           walk: bridge → mine (pending)
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//   3s  reaches the bridge
	//   3s  a rockfall blocks bridge → mine
	//   3s  ┌ hero
	//       │   buy a sword
	//       │     get gold
	//       │       go to the mine
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//   4s  ┌ hero
	//       │   buy a sword
	//       │     get gold
	//       │       go to the mine
	//       │         plan a path
	//       │         follow the path (pending)
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//   5s  ┌ hero
	//       │   buy a sword
	//       │     get gold
	//       │       go to the mine
	//       │         follow the path
	//       │           walk: bridge → village
	//       │           walk: village → ford (pending)
	//       │           walk: ford → forest (pending)
	//       │           walk: forest → mine (pending)
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//   6s  reaches the village
	//   6s  ┌ hero
	//       │   buy a sword
	//       │     get gold
	//       │       go to the mine
	//       │         follow the path
	//       │           walk: village → ford
	//       │           walk: ford → forest (pending)
	//       │           walk: forest → mine (pending)
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//   7s  reaches the ford
	//   7s  ┌ hero
	//       │   buy a sword
	//       │     get gold
	//       │       go to the mine
	//       │         follow the path
	//       │           walk: ford → forest
	//       │           walk: forest → mine (pending)
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//   8s  reaches the forest
	//   8s  ┌ hero
	//       │   buy a sword
	//       │     get gold
	//       │       go to the mine
	//       │         follow the path
	//       │           walk: forest → mine
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//   8s  a monster attacks
	//   9s  strikes blow 1
	//   9s  ┌ hero
	//       │   fight
	//       │   buy a sword (suspended)
	//       │     get gold (suspended)
	//       │       go to the mine (suspended)
	//       │         follow the path (suspended)
	//       │           walk: forest → mine (suspended)
	//       │       pick up a nugget (pending)
	//       │     go to the smithy (pending)
	//       │     pay the smith (pending)
	//  10s  strikes blow 2
	//  10s  goes back to the errand
	//  10s  reaches the mine
	//  10s  picks up a nugget
	//  10s  ┌ hero
	//       │   buy a sword
	//       │     go to the smithy
	//       │       plan a path
	//       │       follow the path (pending)
	//       │     pay the smith (pending)
	//  11s  ┌ hero
	//       │   buy a sword
	//       │     go to the smithy
	//       │       follow the path
	//       │         walk: mine → forest
	//       │         walk: forest → smithy (pending)
	//       │     pay the smith (pending)
	//  12s  reaches the forest
	//  12s  ┌ hero
	//       │   buy a sword
	//       │     go to the smithy
	//       │       follow the path
	//       │         walk: forest → smithy
	//       │     pay the smith (pending)
	//  13s  reaches the smithy
	//  13s  pays the smith and takes the sword
	// has a sword: true
}
