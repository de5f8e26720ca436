class Program
{
	static void Run()
	{
		int total;
		for (int i = 0; i < 1000000; i++)
		{
			string name = "unit_" + i + ":" + i % 7;
			if (name.IndexOf("99") >= 0)
				name.ToUpper();
			if (name.Substring(0, 4) == "UNIT")
				total++;
			total += name.Length();
		}
		Print(total);
	}
}
