class Block { float m_aRoom[1000]; } // stops: more than 128 MiB of memory

void Main()
{
	array<ref Block> all = {};
	while (true) all.Insert(new Block());
}
