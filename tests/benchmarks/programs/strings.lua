local total = 0
for i = 0, 999999 do
    local name = "unit_" .. i .. ":" .. i % 7
    if name:find("99", 1, true) then name = name:upper() end
    if name:sub(1, 4) == "UNIT" then total = total + 1 end
    total = total + #name
end
print(total)
