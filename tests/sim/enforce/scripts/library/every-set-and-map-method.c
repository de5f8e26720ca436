void Sets()
{
	set<int> s = new set<int>();
	s.Reserve(10);
	PrintFormat("%1 %2 %3 %4", s.Insert(5), s.Insert(2), s.Insert(5), s.Insert(9)); // expect: 1 1 0 1
	s.Compact();
	PrintFormat("%1 %2 %3 %4", s.Count(), s.Get(0), s.Find(9), s.Find(4)); // expect: 3 2 2 -1
	PrintFormat("%1 %2 %3", s.Contains(5), s.IsIndexValid(3), s.IsEmpty()); // expect: 1 0 0
	set<int> other = new set<int>();
	Print(other.Copy(s)); // expect: 3
	other.Remove(0);
	PrintFormat("%1 %2", other.RemoveItem(9), other.Get(0)); // expect: 1 5
	s.Swap(other);
	other.Clear();
	PrintFormat("%1 %2", s.Count(), other.Count()); // expect: 1 0
}

void Maps()
{
	map<string, int> m = new map<string, int>();
	m.Reserve(10);
	m.Set("a", 1);
	m.Set("a", 2);
	m["b"] = 3;
	m.Compact();
	PrintFormat("%1 %2 %3 %4", m.Insert("c", 4), m.Insert("c", 5), m.Count(), m.IsEmpty()); // expect: 1 0 3 0
	PrintFormat("%1 %2 %3 %4 %5", m.Get("a"), m["b"], m.Get("z"), m.Contains("c"), m.Contains("z")); // expect: 2 3 0 1 0
	int found;
	PrintFormat("%1 %2", m.Find("c", found), found); // expect: 1 4
	PrintFormat("%1 %2", m.GetKey(1), m.GetElement(1)); // expect: b 3
	string text;
	for (MapIterator at = m.Begin(); at != m.End(); at = m.Next(at))
		text += m.GetIteratorKey(at) + m.GetIteratorElement(at);
	Print(text); // expect: a2b3c4
	map<string, int> other = new map<string, int>();
	Print(other.Copy(m)); // expect: 3
	PrintFormat("%1 %2 %3 %4", m.Take("b", found), found, m.Remove("a"), m.Remove("a")); // expect: 1 3 1 0
	other.RemoveElement(0);
	m.Clear();
	PrintFormat("%1 %2 %3", m.Count(), other.Count(), other.Contains("a")); // expect: 0 2 0
}

void Main()
{
	Sets();
	Maps();
}
