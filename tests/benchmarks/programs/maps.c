class Program
{
	static void Run()
	{
		map<int, int> counts = new map<int, int>();
		for (int i = 0; i < 4000000; i++)
		{
			int key = (i % 50021) * 7919;
			counts.Set(key, counts.Get(key) + 1);
		}
		int sum;
		foreach (int key, int count : counts)
			sum += count * (key % 7);
		Print(sum);
	}
}
