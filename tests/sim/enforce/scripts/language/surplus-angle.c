// The game accepts one > too many after a template, wherever a type is declared.
class Shelf
{
	ref array<int>> m_aSizes = {3};
}

void Main()
{
	Shelf shelf = new Shelf();
	map<int, ref array<int>> rows = new map<int, ref array<int>>();
	array<int>> sizes = shelf.m_aSizes;
	rows.Insert(16, sizes);
	foreach (int key, array<int>> row : rows)
		Print(key >> row[0]); // expect: 2
}
