void Main()
{
	array<int> all = {};
	all.Resize(2000000000); // stops: more than 128 MiB of memory
}
