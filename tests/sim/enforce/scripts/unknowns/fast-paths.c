// An unknown that arrives after a known value has taken the fast path.

void Use(int n)
{
	map<int, int> table = new map<int, int>();
	table[1] = 5;
	int entry = table[n];
	table[n] = 6;
	string word = "abc";
	PrintFormat("%1 %2 %3 %4 %5 %6 %7", n % 3, 2 * n + 1, n < 2, Math.Max(n, 0), entry, table.Count(), word.Substring(n, 1));
}

void Main()
{
	Use(1); // expect: 1 3 1 1 5 1 b
	Use(Dice.Roll()); // expect: unknown unknown unknown unknown unknown unknown unknown
}
