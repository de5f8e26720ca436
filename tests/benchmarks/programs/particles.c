class Particle
{
	float m_fX, m_fY, m_fSpeedX, m_fSpeedY;

	void Particle(float x, float y)
	{
		m_fX = x;
		m_fY = y;
		m_fSpeedX = 0.5;
		m_fSpeedY = -0.25;
	}

	bool IsOutside() { return Math.AbsFloat(m_fX) > 64 || Math.AbsFloat(m_fY) > 64; }

	void Move(float seconds)
	{
		m_fX += m_fSpeedX * seconds;
		m_fY += m_fSpeedY * seconds;
	}
}

class Program
{
	static void Run()
	{
		array<ref Particle> particles = {};
		for (int i = 0; i < 100; i++)
			particles.Insert(new Particle(i % 50, i % 30));
		int turns;
		for (int frame = 0; frame < 20000; frame++)
		{
			for (int i = 0; i < particles.Count(); i++)
			{
				Particle particle = particles.Get(i);
				particle.Move(0.5);
				if (!particle.IsOutside())
					continue;
				particle.m_fSpeedX = -particle.m_fSpeedX;
				particle.m_fSpeedY = -particle.m_fSpeedY;
				turns++;
			}
		}
		Print(turns);
	}
}
