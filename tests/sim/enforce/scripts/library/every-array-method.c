string Listed(array<int> items)
{
	string text;
	foreach (int item : items)
		text += item;
	return text;
}

void Main()
{
	array<int> a = {3, 1, 2};
	a.Reserve(100);
	a.Compact();
	PrintFormat("%1 %2 %3 %4", a.Count(), a.IsEmpty(), a.Get(1), a.Find(2)); // expect: 3 0 1 2
	PrintFormat("%1 %2 %3 %4", a.Contains(3), a.Contains(4), a.IsIndexValid(2), a.IsIndexValid(3)); // expect: 1 0 1 0
	a.Set(1, 5);
	PrintFormat("%1 %2 %3", a.Insert(7), a.InsertAt(9, 1), Listed(a)); // expect: 3 5 39527
	array<int> b = {};
	Print(b.Copy(a)); // expect: 5
	b.InsertAll({4, 6});
	b.Remove(0);
	Print(Listed(b)); // expect: 695274
	b.RemoveOrdered(0);
	Print(Listed(b)); // expect: 95274
	PrintFormat("%1 %2 %3", b.RemoveItem(9), b.RemoveItem(9), Listed(b)); // expect: 1 0 4527
	PrintFormat("%1 %2", b.RemoveItemOrdered(4), Listed(b)); // expect: 1 527
	b.Resize(4);
	b.Sort();
	a.Sort(true);
	a.Swap(b);
	PrintFormat("%1 %2", Listed(a), Listed(b)); // expect: 0257 97532
	a.Clear();
	Print(a.IsEmpty()); // expect: 1
	a.Get(0); // fails: index 0 is out of bounds
}
