class Tool
{
	static string Take(int whole) { return "int"; }
	static string Take(string text) { return "string"; }
	static string Take(int a, int b) { return "two"; }

	static bool Halve(int whole, out int half, inout int calls)
	{
		half = whole / 2;
		calls++;
		return whole % 2 == 0;
	}

	static string Join(string first, string second = "b", string third = "c") { return first + second + third; }
	static void Change(vector copy, float shared[2]) { copy[0] = 9; shared[0] = 9; }
	static int Factorial(int n) { if (n < 2) return 1; return n * Factorial(n - 1); }
}

void Main()
{
	Print(Tool.Take(1) + Tool.Take("a") + Tool.Take(1, 2)); // expect: intstringtwo
	array<int> halves = {0};
	int calls = 1;
	Print(Tool.Halve(7, halves[0], calls)); // expect: 0
	PrintFormat("%1 %2", halves[0], calls); // expect: 3 2
	Print(Tool.Join("a", third: "z")); // expect: abz
	vector own = "1 2 3";
	float pair[2] = {1, 2};
	Tool.Change(own, pair);
	PrintFormat("%1 %2", own, pair[0]); // expect: <1, 2, 3> 9
	Print(Tool.Factorial(10)); // expect: 3628800
}
