local counts = {}
for i = 0, 3999999 do
    local key = (i % 50021) * 7919
    counts[key] = (counts[key] or 0) + 1
end
local sum = 0
for key, count in pairs(counts) do sum = sum + count * (key % 7) end
print(sum)
