void Main()
{
	float health = Damage.Health();
	Print(Math.Max(health * 2, 1)); // expect: unknown
	Print("left: " + health); // expect: unknown
	Print(health > 0 && false); // expect: 0
	Print(health > 0 || true); // expect: 1

	array<float> some = {1, health};
	Print(some.Count()); // expect: 2
	Print(some.Contains(2)); // expect: unknown
	map<int, int> table = new map<int, int>();
	table.Set(health, 1);
	Print(table.Count()); // expect: unknown

	// A call that we lack may have filled these in.
	int result;
	array<int> found = {};
	Damage.Query(result, found);
	PrintFormat("%1 %2", result, found.Count()); // expect: unknown unknown

	Vehicle car = Garage.Find();
	if (car)
		Print("an unknown object is taken to exist"); // expect: an unknown object is taken to exist
	if (health > 50) // stops: cannot go on without Damage.Health. Add an [[answer]].
		Print("guessed");
}
