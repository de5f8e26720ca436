class Shape
{
	int m_iSide = 3;
	int Area() { return 0; }
}

class Square : Shape
{
	override int Area() { return m_iSide * m_iSide; }
}

class Triangle : Shape
{
	override int Area() { return m_iSide * m_iSide / 2; }
}

class Program
{
	static void Run()
	{
		array<ref Shape> shapes = {new Square(), new Triangle(), new Square(), new Shape()};
		int total;
		for (int i = 0; i < 1500000; i++)
		{
			foreach (Shape shape : shapes)
			{
				shape.m_iSide = i % 10;
				total += shape.Area();
			}
		}
		Print(total);
	}
}
