local primes = 0
for _ = 1, 20 do
    local isPrime = {}
    for i = 1, 300000 do isPrime[i] = true end
    for n = 2, #isPrime do
        if isPrime[n] then
            primes = primes + 1
            for multiple = 2 * n, 300000, n do isPrime[multiple] = false end
        end
    end
end
print(primes)
