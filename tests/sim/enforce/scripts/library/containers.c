class Rank { [SortAttribute()] int m_iScore; void Rank(int score) { m_iScore = score; } }

void Main()
{
	array<int> numbers = {5, 1, 4, 2};
	numbers.Remove(0);
	PrintFormat("%1%2%3", numbers[0], numbers[1], numbers[2]); // expect: 214
	numbers.RemoveOrdered(0);
	numbers.InsertAt(9, 1);
	numbers.Sort(true);
	foreach (int place, int number : numbers)
		PrintFormat("%1:%2", place, number); // expect: 0:9
	// expect: 1:4
	// expect: 2:1
	PrintFormat("%1 %2 %3", numbers.Find(1), numbers.Contains(7), numbers.IsIndexValid(3)); // expect: 2 0 0

	array<ref Rank> ranks = {new Rank(3), new Rank(1)};
	ranks.Sort();
	Print(ranks[0].m_iScore); // expect: 1

	set<string> names = new set<string>();
	names.Insert("b");
	names.Insert("a");
	PrintFormat("%1 %2 %3", names.Insert("a"), names.Count(), names[0]); // expect: 0 2 a

	map<string, int> ages = new map<string, int>();
	ages["ada"] = 30;
	ages.Insert("bo", 40);
	ages.Set("cy", 50);
	PrintFormat("%1 %2", ages.Insert("bo", 41), ages.Get("nobody")); // expect: 0 0
	ages.Remove("ada");
	int age;
	PrintFormat("%1 %2 %3", ages.Find("cy", age), age, ages.Contains("ada")); // expect: 1 50 0
	int total;
	foreach (string name, int years : ages)
		total += years + name.Length();
	Print(total); // expect: 94

	vector matrix[4];
	matrix[3][1] = 7;
	vector other[4];
	other = matrix;
	matrix[3] = vector.One;
	Print(other[3]); // expect: <0, 7, 0>
}
