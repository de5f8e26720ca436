class Node
{
	ref Node m_Left;
	ref Node m_Right;

	void Node(int depth)
	{
		if (depth == 0)
			return;
		m_Left = new Node(depth - 1);
		m_Right = new Node(depth - 1);
	}

	int Size()
	{
		if (!m_Left)
			return 1;
		return 1 + m_Left.Size() + m_Right.Size();
	}
}

class Program
{
	static void Run()
	{
		int total;
		for (int i = 0; i < 300; i++)
		{
			Node tree = new Node(12);
			total += tree.Size();
		}
		Print(total);
	}
}
