class Program
{
	static void Sort(array<int> items, int low, int high)
	{
		if (low >= high)
			return;
		int pivot = items[(low + high) / 2];
		int left = low;
		int right = high;
		while (left <= right)
		{
			while (items[left] < pivot)
				left++;
			while (items[right] > pivot)
				right--;
			if (left > right)
				break;
			int held = items[left];
			items[left++] = items[right];
			items[right--] = held;
		}
		Sort(items, low, right);
		Sort(items, left, high);
	}

	static void Run()
	{
		int seed = 1;
		int sum;
		for (int round = 0; round < 30; round++)
		{
			array<int> items = {};
			for (int i = 0; i < 20000; i++)
			{
				seed = (seed * 75 + 74) % 65537;
				items.Insert(seed);
			}
			Sort(items, 0, items.Count() - 1);
			sum += items[10000];
		}
		Print(sum);
	}
}
