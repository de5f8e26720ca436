local sum = 0
for i = 0, 4999 do
    for j = 0, 4999 do
        if (i + j) % 3 == 0 then sum = (sum + i * j) & 0xFFFFF end
    end
end
print(sum)
