// Math, vector, Math3D and random numbers. Angles in vectors are yaw, pitch and roll, in degrees.

#include "protocol/base/Transform.h"
#include "sim/enforce/library/Library.h"

namespace walkerscope::enforce {
namespace {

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
    math.addPure("Round", [](float x) { return std::round(x); });
    math.addPure("Floor", [](float x) { return std::floor(x); });
    math.addPure("Ceil", [](float x) { return std::ceil(x); });
    math.addPure("Min", [](float x, float y) { return std::min(x, y); });
    math.addPure("Max", [](float x, float y) { return std::max(x, y); });
    math.addPure("AbsFloat", [](float x) { return std::abs(x); });
    math.addPure("Sqrt", [](float x) { return std::sqrt(x); });
    math.addPure("Pow", [](float x, float y) { return std::pow(x, y); });
    math.addPure("Mod", [](float x, float y) { return std::fmod(x, y); });
    math.addPure("Repeat", [](float x, float y) { return x - std::floor(x / y) * y; });
    math.addPure("Log", [](float x) { return std::log(x); });
    math.addPure("Log2", [](float x) { return std::log2(x); });
    math.addPure("Log10", [](float x) { return std::log10(x); });
    math.addPure("Sin", [](float x) { return std::sin(x); });
    math.addPure("Cos", [](float x) { return std::cos(x); });
    math.addPure("Tan", [](float x) { return std::tan(x); });
    math.addPure("Asin", [](float x) { return std::asin(x); });
    math.addPure("Acos", [](float x) { return std::acos(x); });
    math.addPure("Atan2", [](float y, float x) { return std::atan2(y, x); });
    math.addPure("Clamp", [](float x, float low, float high) { return std::min(std::max(x, low), high); });
    math.addPure("Lerp", [](float a, float b, float t) { return a + (b - a) * t; });
    math.addPure("InverseLerp", [](float a, float b, float x) { return a == b ? 0 : (x - a) / (b - a); });
    math.addPure("IsInRange", [](float x, float low, float high) { return x >= low && x <= high; });
    math.add("Map", [](NativeCall& call) {
        const float share = (call[0].toFloat() - call[1].toFloat()) / (call[2].toFloat() - call[1].toFloat());
        return call[3].toFloat() + share * (call[4].toFloat() - call[3].toFloat());
    });
    math.addPure("AbsInt", [](std::int32_t x) { return static_cast<std::int32_t>(std::abs(std::int64_t{x})); });
    math.addPure("ClampInt",
                 [](std::int32_t x, std::int32_t low, std::int32_t high) { return std::min(std::max(x, low), high); });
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
    NativeClass(natives, "").addPure("Vector", [](float x, float y, float z) { return Vec3{x, y, z}; });
    NativeClass(natives, "vector")
        .addPure("Length", [](Vec3 v) { return v.length(); })
        .addPure("LengthSq", [](Vec3 v) { return v.dot(v); })
        .addPure("Normalized", [](Vec3 v) { return v.normalised({}); })
        .addChanging("Normalize", [=](NativeCall& call) { call.self = self(call).normalised({}); })
        .addChanging(
            "NormalizeSize",
            [=](NativeCall& call) { return std::exchange(call.self, self(call).normalised({})).toVector().length(); })
        .addPure("Distance", [](Vec3 a, Vec3 b) { return (a - b).length(); })
        .addPure("DistanceSq", [](Vec3 a, Vec3 b) { return (a - b).dot(a - b); })
        .addPure("DistanceXZ", [](Vec3 a, Vec3 b) { return (a - b).horizontal().length(); })
        .addPure("DistanceSqXZ", [](Vec3 a, Vec3 b) { return (a - b).horizontal().dot(a - b); })
        .addPure("Dot", [](Vec3 a, Vec3 b) { return a.dot(b); })
        .addPure("DotXZ", [](Vec3 a, Vec3 b) { return a.horizontal().dot(b); })
        .addPure("Direction", [](Vec3 a, Vec3 b) { return b - a; })
        .addPure("Lerp", [](Vec3 a, Vec3 b, float t) { return lerp(a, b, t); })
        .addPure("ToYaw", [](Vec3 v) { return degrees(std::atan2(v.x, v.z)); })
        .addPure("FromYaw", [](float yaw) { return Quat::about(axisY, yaw) * axisZ; })
        .addPure("AnglesToVector", [](Vec3 angles) { return rotationOfAngles(angles) * axisZ; })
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
