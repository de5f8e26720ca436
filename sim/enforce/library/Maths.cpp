// Math, vector, Math3D and random numbers. Angles in vectors are yaw, pitch and roll, in degrees.

#include "protocol/base/Transform.h"
#include "sim/enforce/library/Library.h"

namespace walkerscope::enforce {
namespace {

template <typename Function>
auto onFloats(Function function)
{
    return [function](NativeCall& call) { return function(call[0].toFloat(), call[1].toFloat(), call[2].toFloat()); };
}

template <typename Function>
auto onVectors(Function function)
{
    return [function](NativeCall& call) { return function(call[0].toVector(), call[1].toVector()); };
}

void addRandomNumbers(NativeClass& type, std::array<const char*, 4> names)
{
    const auto whole = [](int past) {
        return [past](NativeCall& call) {
            const std::int64_t least = call[0].toInt();
            return static_cast<std::int32_t>(
                call.interpreter.host().random().integer(least, std::max(least, std::int64_t{call[1].toInt()} - past)));
        };
    };
    type.add(names[0], whole(1)).add(names[1], whole(0));
    type.add(names[2], [](NativeCall& call) {
        return static_cast<float>(call.interpreter.host().random().between(call[0].toFloat(), call[1].toFloat()));
    });
    type.add(names[3], [](NativeCall& call) { return static_cast<float>(call.interpreter.host().random().unit()); });
}

void addMath(Natives& natives)
{
    NativeClass math(natives, "Math");
    const auto add = [&math](const char* name, auto function) { math.add(name, onFloats(function)); };
    add("Round", [](float x, float, float) { return std::round(x); });
    add("Floor", [](float x, float, float) { return std::floor(x); });
    add("Ceil", [](float x, float, float) { return std::ceil(x); });
    add("Min", [](float x, float y, float) { return std::min(x, y); });
    add("Max", [](float x, float y, float) { return std::max(x, y); });
    add("AbsFloat", [](float x, float, float) { return std::abs(x); });
    add("Sqrt", [](float x, float, float) { return std::sqrt(x); });
    add("Pow", [](float x, float y, float) { return std::pow(x, y); });
    add("Mod", [](float x, float y, float) { return std::fmod(x, y); });
    add("Repeat", [](float x, float y, float) { return x - std::floor(x / y) * y; });
    add("Log", [](float x, float, float) { return std::log(x); });
    add("Log2", [](float x, float, float) { return std::log2(x); });
    add("Log10", [](float x, float, float) { return std::log10(x); });
    add("Sin", [](float x, float, float) { return std::sin(x); });
    add("Cos", [](float x, float, float) { return std::cos(x); });
    add("Tan", [](float x, float, float) { return std::tan(x); });
    add("Asin", [](float x, float, float) { return std::asin(x); });
    add("Acos", [](float x, float, float) { return std::acos(x); });
    add("Atan2", [](float y, float x, float) { return std::atan2(y, x); });
    add("Clamp", [](float x, float low, float high) { return std::min(std::max(x, low), high); });
    add("Lerp", [](float a, float b, float t) { return a + (b - a) * t; });
    add("InverseLerp", [](float a, float b, float x) { return a == b ? 0 : (x - a) / (b - a); });
    add("IsInRange", [](float x, float low, float high) { return x >= low && x <= high; });
    math.add("Map", [](NativeCall& call) {
        const float share = (call[0].toFloat() - call[1].toFloat()) / (call[2].toFloat() - call[1].toFloat());
        return call[3].toFloat() + share * (call[4].toFloat() - call[3].toFloat());
    });
    math.add("AbsInt",
             [](NativeCall& call) { return static_cast<std::int32_t>(std::abs(std::int64_t{call[0].toInt()})); });
    math.add("ClampInt",
             [](NativeCall& call) { return std::min(std::max(call[0].toInt(), call[1].toInt()), call[2].toInt()); });
    addRandomNumbers(math, {"RandomInt", "RandomIntInclusive", "RandomFloat", "RandomFloat01"});
    math.add("RandomFloatInclusive", math["RandomFloat"].run);
}

/// After SetSeed(), machines must draw alike, and we do not know the engine's numbers.
void addGenerator(Natives& natives)
{
    struct Seeded : Attachment {
        sim::Random random{0, "seeded"};
    };
    NativeClass generator(natives, "RandomGenerator");
    generator.add("SetSeed", [](NativeCall& call) {
        auto seeded = std::make_unique<Seeded>();
        seeded->random = {static_cast<std::uint32_t>(call[0].toInt()), "seeded"};
        call.object().attachment = std::move(seeded);
    });
    for (const auto& [name, like] : {std::pair("RandInt", "Math.RandomInt"),
                                     {"RandIntInclusive", "Math.RandomIntInclusive"},
                                     {"RandFloatXY", "Math.RandomFloat"},
                                     {"RandFloat01", "Math.RandomFloat01"}}) {
        generator.add(name, [draw = natives.at(like).run](NativeCall& call) {
            auto* seeded = call.object().attached<Seeded>();
            if (!seeded)
                return draw(call);
            std::swap(seeded->random, call.interpreter.host().random());
            ScriptValue drawn = draw(call);
            std::swap(seeded->random, call.interpreter.host().random());
            return drawn;
        });
    }
}

Quat rotationOfAngles(Vec3 angles)
{
    return Quat::about(axisY, angles.x) * Quat::about(axisX, -angles.y) * Quat::about(axisZ, -angles.z);
}

/// Wraps a function of the vector and of the rows of the matrix in the first argument.
template <typename Function>
auto onMatrix(std::size_t rows, Function function)
{
    return [=](NativeCall& call) -> ScriptValue {
        const Object& matrix = call.objectOf(call[0]);
        if (!matrix.unknownItems.empty())
            return call.interpreter.unknown(matrix.unknownItems);
        std::array<Vec3, 4> row;
        for (std::size_t i = 0; i < rows; ++i) {
            const ScriptValue& item =
                matrix.items[call.interpreter.checkedIndex(static_cast<std::int32_t>(i), matrix.items.size())];
            if (item.unknown())
                return item;
            row[i] = item.toVector();
        }
        return function(call.self.toVector(), row);
    };
}

void addVector(Natives& natives)
{
    const auto self = [](const NativeCall& call) { return call.self.toVector(); };
    const auto toWorld = [](Vec3 v, const std::array<Vec3, 4>& m) {
        return m[0] * v.x + m[1] * v.y + m[2] * v.z + m[3];
    };
    const auto toLocal = [](Vec3 v, const std::array<Vec3, 4>& m) {
        return Vec3{(v - m[3]).dot(m[0]), (v - m[3]).dot(m[1]), (v - m[3]).dot(m[2])};
    };
    const auto yawOf = [](Vec3 v) { return degrees(std::atan2(v.x, v.z)); };
    NativeClass(natives, "").add("Vector", onFloats([](float x, float y, float z) { return Vec3{x, y, z}; }));
    NativeClass(natives, "vector")
        .add("Length", [=](NativeCall& call) { return self(call).length(); })
        .add("LengthSq", [=](NativeCall& call) { return self(call).dot(self(call)); })
        .add("Normalized", [=](NativeCall& call) { return self(call).normalised({}); })
        .addChanging("Normalize", [=](NativeCall& call) { call.self = self(call).normalised({}); })
        .addChanging(
            "NormalizeSize",
            [=](NativeCall& call) { return std::exchange(call.self, self(call).normalised({})).toVector().length(); })
        .add("Distance", onVectors([](Vec3 a, Vec3 b) { return (a - b).length(); }))
        .add("DistanceSq", onVectors([](Vec3 a, Vec3 b) { return (a - b).dot(a - b); }))
        .add("DistanceXZ", onVectors([](Vec3 a, Vec3 b) { return (a - b).horizontal().length(); }))
        .add("DistanceSqXZ", onVectors([](Vec3 a, Vec3 b) { return (a - b).horizontal().dot(a - b); }))
        .add("Dot", onVectors([](Vec3 a, Vec3 b) { return a.dot(b); }))
        .add("DotXZ", onVectors([](Vec3 a, Vec3 b) { return a.horizontal().dot(b); }))
        .add("Direction", onVectors([](Vec3 a, Vec3 b) { return b - a; }))
        .add("Lerp", [](NativeCall& call) { return lerp(call[0].toVector(), call[1].toVector(), call[2].toFloat()); })
        .add("ToYaw", [=](NativeCall& call) { return yawOf(self(call)); })
        .add("FromYaw", [](NativeCall& call) { return Quat::about(axisY, call[0].toFloat()) * axisZ; })
        .add("AnglesToVector", [=](NativeCall& call) { return rotationOfAngles(self(call)) * axisZ; })
        .add("Multiply3", onMatrix(3, toWorld))
        .add("Multiply4", onMatrix(4, toWorld))
        .add("InvMultiply3", onMatrix(3, toLocal))
        .add("InvMultiply4", onMatrix(4, toLocal))
        .add("ToString", [=](NativeCall& call) {
            const Vec3 v = self(call);
            return call[0].toBool() ? printed(v) : printed(v.x) + ' ' + printed(v.y) + ' ' + printed(v.z);
        });
    NativeClass(natives, "Math3D")
        .add("MatrixIdentity3", [](NativeCall& call) { call.fill(0, {axisX, axisY, axisZ}); })
        .add("MatrixIdentity4", [](NativeCall& call) { call.fill(0, {axisX, axisY, axisZ, Vec3()}); })
        .add("AnglesToMatrix", [](NativeCall& call) {
            const Quat turn = rotationOfAngles(call[0].toVector());
            call.fill(1, {turn * axisX, turn * axisY, turn * axisZ});
        });
}

} // namespace

void addMaths(Natives& natives)
{
    addMath(natives);
    addGenerator(natives);
    addVector(natives);
}

} // namespace walkerscope::enforce
