void Main()
{
	float none;
	Print(1 / none); // fails: division by zero
}
