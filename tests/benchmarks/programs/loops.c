class Program
{
	static void Run()
	{
		int sum;
		for (int i = 0; i < 5000; i++)
		{
			for (int j = 0; j < 5000; j++)
			{
				if ((i + j) % 3 == 0)
					sum = (sum + i * j) & 0xFFFFF;
			}
		}
		Print(sum);
	}
}
