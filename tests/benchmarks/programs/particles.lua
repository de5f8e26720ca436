local Particle, abs = {}, math.abs
Particle.__index = Particle
function Particle:isOutside() return abs(self.x) > 64 or abs(self.y) > 64 end
function Particle:move(seconds)
    self.x = self.x + self.speedX * seconds
    self.y = self.y + self.speedY * seconds
end
local particles, turns = {}, 0
for i = 0, 99 do
    particles[i + 1] = setmetatable({x = i % 50 + 0.0, y = i % 30 + 0.0, speedX = 0.5, speedY = -0.25}, Particle)
end
for _ = 1, 20000 do
    for i = 1, #particles do
        local particle = particles[i]
        particle:move(0.5)
        if particle:isOutside() then
            particle.speedX, particle.speedY, turns = -particle.speedX, -particle.speedY, turns + 1
        end
    end
end
print(turns)
