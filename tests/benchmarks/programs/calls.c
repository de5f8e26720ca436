class Program
{
	static int Fibonacci(int n)
	{
		if (n < 2)
			return n;
		return Fibonacci(n - 1) + Fibonacci(n - 2);
	}

	static void Run() { Print(Fibonacci(34)); }
}
