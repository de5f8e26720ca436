class Program
{
	static void Run()
	{
		int primes;
		for (int round = 0; round < 20; round++)
		{
			array<bool> isPrime = {};
			for (int i = 0; i <= 300000; i++)
				isPrime.Insert(true);
			for (int n = 2; n < isPrime.Count(); n++)
			{
				if (!isPrime[n])
					continue;
				primes++;
				for (int multiple = 2 * n; multiple <= 300000; multiple += n)
					isPrime[multiple] = false;
			}
		}
		Print(primes);
	}
}
