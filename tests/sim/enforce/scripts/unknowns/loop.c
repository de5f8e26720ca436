void Main()
{
	array<int> found = {};
	World.Query(found);
	foreach (int each : found) // stops: cannot go on without World.Query
		Print(each);
}
