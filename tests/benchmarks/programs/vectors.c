class Program
{
	static void Run()
	{
		vector position = "0 8 0";
		vector velocity = "1 0 2";
		vector gravity = "0 -8 0";
		int bounces;
		for (int i = 0; i < 4000000; i++)
		{
			velocity += gravity * 0.125;
			position += velocity * 0.125;
			if (position[1] < 0)
			{
				position = Vector(0, 8, 0);
				velocity[1] = 0;
			}
			if (velocity.Length() > 8)
				bounces++;
		}
		Print(bounces);
	}
}
