-- Lua has no vector type. Plain locals are its fastest way to write this.
local px, py, pz, vx, vy, vz, gx, gy, gz = 0.0, 8.0, 0.0, 1.0, 0.0, 2.0, 0.0, -8.0, 0.0
local sqrt, bounces = math.sqrt, 0
for _ = 1, 4000000 do
    vx, vy, vz = vx + gx * 0.125, vy + gy * 0.125, vz + gz * 0.125
    px, py, pz = px + vx * 0.125, py + vy * 0.125, pz + vz * 0.125
    if py < 0 then px, py, pz, vy = 0.0, 8.0, 0.0, 0.0 end
    if sqrt(vx * vx + vy * vy + vz * vz) > 8 then bounces = bounces + 1 end
end
print(bounces)
