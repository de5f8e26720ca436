void Main()
{
	array<int> one = {1};
	Print(one[1]); // fails: index 1 is out of bounds
}
