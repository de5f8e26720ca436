void Main()
{
	FileHandle file = FileIO.OpenFile("never-written.txt", FileMode.WRITE);
	file.WriteLine("text");
	if (FileIO.FileExists("never-written.txt")) // stops: cannot go on without FileIO.FileExists
		Print("there");
}
