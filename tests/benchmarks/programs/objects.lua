local Node = {}
Node.__index = Node
function Node.new(depth)
    if depth == 0 then return setmetatable({}, Node) end
    return setmetatable({left = Node.new(depth - 1), right = Node.new(depth - 1)}, Node)
end
function Node:size()
    if not self.left then return 1 end
    return 1 + self.left:size() + self.right:size()
end
local total = 0
for _ = 1, 300 do total = total + Node.new(12):size() end
print(total)
