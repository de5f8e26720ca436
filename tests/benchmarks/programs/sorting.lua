local function sort(items, low, high)
    if low >= high then return end
    local pivot, left, right = items[(low + high) // 2], low, high
    while left <= right do
        while items[left] < pivot do left = left + 1 end
        while items[right] > pivot do right = right - 1 end
        if left > right then break end
        items[left], items[right] = items[right], items[left]
        left, right = left + 1, right - 1
    end
    sort(items, low, right)
    sort(items, left, high)
end
local seed, sum = 1, 0
for _ = 1, 30 do
    local items = {}
    for i = 1, 20000 do
        seed = (seed * 75 + 74) % 65537
        items[i] = seed
    end
    sort(items, 1, #items)
    sum = sum + items[10001]
end
print(sum)
