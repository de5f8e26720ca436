class Node
{
	string m_sName;
	ref Node m_Strong;
	Node m_Weak;

	void Node(string name) { m_sName = name; }
	void ~Node() { if (m_sName) Print("end of " + m_sName); }
}

Node Make() { Node inner = new Node("returned"); return inner; }

void Main()
{
	Node holder = new Node("holder");
	holder.m_Weak = new Node("weak"); // expect: end of weak
	Print(holder.m_Weak); // expect: NULL

	holder.m_Strong = new Node("strong");
	holder.m_Weak = holder.m_Strong;
	Print(holder.m_Weak.m_sName); // expect: strong
	holder.m_Strong = null; // expect: end of strong
	Print(holder.m_Weak); // expect: NULL

	array<Node> watched = {};
	array<ref Node> kept = {};
	kept.Insert(new Node("item"));
	watched.Insert(kept[0]);
	kept.Clear(); // expect: end of item
	PrintFormat("%1 %2", watched.Count(), watched[0]); // expect: 1 NULL

	Node made = Make();
	Node same = made;
	Print(made.m_sName); // expect: returned
	delete made; // expect: end of returned
	Print(same); // expect: NULL

	// A long chain goes without a deep recursion.
	Node chain;
	for (int i = 0; i < 20000; i++)
	{
		Node next = new Node("");
		next.m_Strong = chain;
		chain = next;
	}
	chain = null;
	Print("last"); // expect: last
} // expect: end of holder
