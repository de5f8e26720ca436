class FloatFirst
{
	static string Name(float value) { return "float"; }
	static string Name(int value) { return "int"; }
}

class IntFirst
{
	static string Name(int value) { return "int"; }
	static string Name(float value) { return "float"; }
}

class Counter
{
	static int s_iCount;
	static void Add() { s_iCount++; }
}

void Main()
{
	int one = 1;
	Print(FloatFirst.Name(one / 2) + " " + IntFirst.Name(one / 2)); // expect: int int
	Print(FloatFirst.Name(one / 2.0) + " " + IntFirst.Name(one / 2.0)); // expect: float float
	Counter counter = new Counter();
	counter.Add();
	counter.s_iCount += 2;
	Print(Counter.s_iCount); // expect: 3
}
