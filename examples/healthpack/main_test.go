package main

func Example() {
	main()
	// Output:
	// The cautious soldier, with k = 0.6:
	// 100ms think chose attack: it has the highest score
	//   heal    0.000  k 0.6, level 1
	//   reload  0.000  ammo 1 → 0
	//   attack  0.800  bias 0.8, health 1, ammo 1
	// 23.1s think chose heal: it has the highest score
	//   heal    0.548  k 0.6, level 0.54, distance 0.504
	//   reload  0.227  ammo 0.31 → 0.227
	//   attack  0.491  bias 0.8, health 0.54 → 0.735, ammo 0.31 → 0.62, compensation 0.456 → 0.614
	// 48.1s think chose attack: it has the highest score
	//   heal    0.000  k 0.6, level 1
	//   reload  0.227  ammo 0.31 → 0.227
	//   attack  0.590  bias 0.8, health 1, ammo 0.31 → 0.62, compensation 0.62 → 0.738
	// In ten minutes it switches 46 times with a margin, and 122 times without.
	// The reckless soldier, with k = 0.1:
	// 100ms think chose attack: it has the highest score
	//   heal    0.000  k 0.1, level 1
	//   reload  0.000  ammo 1 → 0
	//   attack  0.800  bias 0.8, health 1, ammo 1
	// 26.4s think chose reload: it has the highest score
	//   heal    0.106  k 0.1, level 0.474, distance 0.497
	//   reload  0.388  ammo 0.211 → 0.388
	//   attack  0.346  bias 0.8, health 0.474 → 0.688, ammo 0.211 → 0.422, compensation 0.291 → 0.433
	// 26.5s think chose attack: it has the highest score
	//   heal    0.109  k 0.1, level 0.474, distance 0.481
	//   reload  0.000  ammo 1 → 0
	//   attack  0.637  bias 0.8, health 0.474 → 0.688, ammo 1, compensation 0.688 → 0.796
	// 48.3s think chose heal: it has the highest score
	//   heal    0.197  k 0.1, level 0.038, distance 0.488
	//   reload  0.183  ammo 0.346 → 0.183
	//   attack  0.175  bias 0.8, health 0.038 → 0.195, ammo 0.346 → 0.692, compensation 0.135 → 0.218
	// In ten minutes it switches 47 times with a margin, and 64 times without.
}
