local Shape, Square, Triangle = {}, {}, {}
Shape.__index, Square.__index, Triangle.__index = Shape, Square, Triangle
function Shape:area() return 0 end
function Square:area() return self.side * self.side end
function Triangle:area() return self.side * self.side // 2 end
local function new(class) return setmetatable({side = 3}, class) end
local shapes = {new(Square), new(Triangle), new(Square), new(Shape)}
local total = 0
for i = 0, 1499999 do
    for index = 1, #shapes do
        local shape = shapes[index]
        shape.side = i % 10
        total = total + shape:area()
    end
end
print(total)
