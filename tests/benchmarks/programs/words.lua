local SPACE <const>, VOWEL <const>, OTHER <const> = 0, 1, 2
local function kindOf(character)
    if character == " " then return SPACE end
    if character == "a" or character == "e" or character == "o" then return VOWEL end
    return OTHER
end
local text, counts, vowels = "the quick brown fox walks over the lazy dog and the other fox ", {}, 0
for _ = 1, 40000 do
    local word = ""
    for i = 1, #text do
        local character = text:sub(i, i)
        local kind = kindOf(character)
        if kind == VOWEL then vowels = vowels + 1 end
        if kind ~= SPACE then
            word = word .. character
        else
            counts[word] = (counts[word] or 0) + 1
            word = ""
        end
    end
end
print(vowels + counts["the"])
