// Math, vector, Math3D and random numbers. Angles in vectors are yaw, pitch and roll, in degrees.

#include "sim/enforce/library/Library.h"

namespace walkerscope::enforce {
namespace {

using Builder = Library::ClassBuilder;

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

void addRandomNumbers(Builder& type, std::array<const char*, 4> signatures)
{
    const auto whole = [](int past) {
        return [past](NativeCall& call) {
            const std::int64_t least = call[0].toInt();
            return static_cast<std::int32_t>(
                call.interpreter.host().random().integer(least, std::max(least, std::int64_t{call[1].toInt()} - past)));
        };
    };
    type.add(signatures[0], whole(1)).add(signatures[1], whole(0));
    type.add(signatures[2], [](NativeCall& call) {
        return static_cast<float>(call.interpreter.host().random().between(call[0].toFloat(), call[1].toFloat()));
    });
    type.add(signatures[3],
             [](NativeCall& call) { return static_cast<float>(call.interpreter.host().random().unit()); });
}

void addMath(Library& library)
{
    Builder math = library.addClass("Math", R"(
        static const float PI = 3.14159265; static const float PI2 = 6.28318531; static const float PI_HALF = 1.57079633;
        static const float RAD2DEG = 57.2957795; static const float DEG2RAD = 0.0174532925; static const float E = 2.71828183;)");
    const auto add = [&math](const char* signature, auto function) { math.add(signature, onFloats(function)); };
    add("static float Round(float f)", [](float x, float, float) { return std::round(x); });
    add("static float Floor(float f)", [](float x, float, float) { return std::floor(x); });
    add("static float Ceil(float f)", [](float x, float, float) { return std::ceil(x); });
    add("static float Min(float x, float y)", [](float x, float y, float) { return std::min(x, y); });
    add("static float Max(float x, float y)", [](float x, float y, float) { return std::max(x, y); });
    add("static float AbsFloat(float f)", [](float x, float, float) { return std::abs(x); });
    add("static float Sqrt(float val)", [](float x, float, float) { return std::sqrt(x); });
    add("static float Pow(float v, float power)", [](float x, float y, float) { return std::pow(x, y); });
    add("static float Mod(float v, float div)", [](float x, float y, float) { return std::fmod(x, y); });
    add("static float Repeat(float value, float range)",
        [](float x, float y, float) { return x - std::floor(x / y) * y; });
    add("static float Log(float x)", [](float x, float, float) { return std::log(x); });
    add("static float Log2(float x)", [](float x, float, float) { return std::log2(x); });
    add("static float Log10(float x)", [](float x, float, float) { return std::log10(x); });
    add("static float Sin(float angleRad)", [](float x, float, float) { return std::sin(x); });
    add("static float Cos(float angleRad)", [](float x, float, float) { return std::cos(x); });
    add("static float Tan(float angleRad)", [](float x, float, float) { return std::tan(x); });
    add("static float Asin(float s)", [](float x, float, float) { return std::asin(x); });
    add("static float Acos(float c)", [](float x, float, float) { return std::acos(x); });
    add("static float Atan2(float y, float x)", [](float y, float x, float) { return std::atan2(y, x); });
    add("static float Clamp(float value, float min, float max)",
        [](float x, float low, float high) { return std::min(std::max(x, low), high); });
    add("static float Lerp(float a, float b, float t)", [](float a, float b, float t) { return a + (b - a) * t; });
    add("static float InverseLerp(float a, float b, float value)",
        [](float a, float b, float x) { return a == b ? 0 : (x - a) / (b - a); });
    add("static bool IsInRange(float value, float min, float max)",
        [](float x, float low, float high) { return x >= low && x <= high; });
    math.add("static float Map(float value, float fromLow, float fromHigh, float toLow, float toHigh)",
             [](NativeCall& call) {
                 const float share = (call[0].toFloat() - call[1].toFloat()) / (call[2].toFloat() - call[1].toFloat());
                 return call[3].toFloat() + share * (call[4].toFloat() - call[3].toFloat());
             });
    math.add("static int AbsInt(int i)",
             [](NativeCall& call) { return static_cast<std::int32_t>(std::abs(std::int64_t{call[0].toInt()})); });
    math.add("static int ClampInt(int value, int min, int max)",
             [](NativeCall& call) { return std::min(std::max(call[0].toInt(), call[1].toInt()), call[2].toInt()); });
    addRandomNumbers(math, {"static int RandomInt(int min, int max)", "static int RandomIntInclusive(int min, int max)",
                            "static float RandomFloat(float min, float max)", "static float RandomFloat01()"});
    math.add("static float RandomFloatInclusive(float min, float max)", library.find("Math.RandomFloat")->run);
}

/// After SetSeed(), machines must draw alike, and we do not know the engine's numbers.
void addGenerator(Library& library)
{
    struct Seeded : Attachment {
        sim::Random random{0, "seeded"};
    };
    Builder generator = library.addClass("RandomGenerator : Managed");
    generator.add("void SetSeed(int seed)", [](NativeCall& call) {
        auto seeded = std::make_unique<Seeded>();
        seeded->random = {static_cast<std::uint32_t>(call[0].toInt()), "seeded"};
        call.object().attachment = std::move(seeded);
    });
    for (const auto& [signature, like] : {std::pair("int RandInt(int min, int max)", "Math.RandomInt"),
                                          {"int RandIntInclusive(int min, int max)", "Math.RandomIntInclusive"},
                                          {"float RandFloatXY(float x, float y)", "Math.RandomFloat"},
                                          {"float RandFloat01()", "Math.RandomFloat01"}}) {
        generator.add(signature, [draw = library.find(like)->run](NativeCall& call) {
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

/// With the rows of the matrix in the first argument.
template <typename Function>
auto onMatrix(std::size_t rows, Function function)
{
    return [=](NativeCall& call) -> ScriptValue {
        const Object& matrix = call.objectOf(call[0]);
        if (!matrix.unknownItems.empty())
            return Unknown{matrix.unknownItems};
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

void addVector(Library& library)
{
    const auto self = [](const NativeCall& call) { return call.self.toVector(); };
    const auto toWorld = [](Vec3 v, const std::array<Vec3, 4>& m) {
        return m[0] * v.x + m[1] * v.y + m[2] * v.z + m[3];
    };
    const auto toLocal = [](Vec3 v, const std::array<Vec3, 4>& m) {
        return Vec3{(v - m[3]).dot(m[0]), (v - m[3]).dot(m[1]), (v - m[3]).dot(m[2])};
    };
    const auto yawOf = [](Vec3 v) { return degrees(std::atan2(v.x, v.z)); };
    library.functions().add("vector Vector(float x, float y, float z)",
                            onFloats([](float x, float y, float z) { return Vec3{x, y, z}; }));
    library
        .addClass("vector", R"(
        static const vector Zero = "0 0 0"; static const vector One = "1 1 1"; static const vector Up = "0 1 0";
        static const vector Right = "1 0 0"; static const vector Forward = "0 0 1";)")
        .add("float Length()", [=](NativeCall& call) { return self(call).length(); })
        .add("float LengthSq()", [=](NativeCall& call) { return self(call).dot(self(call)); })
        .add("vector Normalized()", [=](NativeCall& call) { return self(call).normalised({}); })
        .add("void Normalize()", [=](NativeCall& call) { call.self = self(call).normalised({}); })
        .add("float NormalizeSize()",
             [=](NativeCall& call) { return std::exchange(call.self, self(call).normalised({})).toVector().length(); })
        .add("static float Distance(vector v1, vector v2)", onVectors([](Vec3 a, Vec3 b) { return (a - b).length(); }))
        .add("static float DistanceSq(vector v1, vector v2)",
             onVectors([](Vec3 a, Vec3 b) { return (a - b).dot(a - b); }))
        .add("static float DistanceXZ(vector v1, vector v2)",
             onVectors([](Vec3 a, Vec3 b) { return (a - b).horizontal().length(); }))
        .add("static float DistanceSqXZ(vector v1, vector v2)",
             onVectors([](Vec3 a, Vec3 b) { return (a - b).horizontal().dot(a - b); }))
        .add("static float Dot(vector v1, vector v2)", onVectors([](Vec3 a, Vec3 b) { return a.dot(b); }))
        .add("static float DotXZ(vector v1, vector v2)",
             onVectors([](Vec3 a, Vec3 b) { return a.horizontal().dot(b); }))
        .add("static vector Direction(vector p1, vector p2)", onVectors([](Vec3 a, Vec3 b) { return b - a; }))
        .add("static vector Lerp(vector v1, vector v2, float t)",
             [](NativeCall& call) { return lerp(call[0].toVector(), call[1].toVector(), call[2].toFloat()); })
        .add("float ToYaw()", [=](NativeCall& call) { return yawOf(self(call)); })
        .add("static vector FromYaw(float yaw)",
             [](NativeCall& call) { return Quat::about(axisY, call[0].toFloat()) * axisZ; })
        .add("vector AnglesToVector()", [=](NativeCall& call) { return rotationOfAngles(self(call)) * axisZ; })
        .add("vector Multiply3(vector mat[3])", onMatrix(3, toWorld))
        .add("vector Multiply4(vector mat[4])", onMatrix(4, toWorld))
        .add("vector InvMultiply3(vector mat[3])", onMatrix(3, toLocal))
        .add("vector InvMultiply4(vector mat[4])", onMatrix(4, toLocal))
        .add("string ToString(bool beautify = true)", [=](NativeCall& call) {
            const Vec3 v = self(call);
            return call[0].toBool() ? printed(v) : printed(v.x) + ' ' + printed(v.y) + ' ' + printed(v.z);
        });
    library.addClass("Math3D")
        .add("static void MatrixIdentity3(out vector mat[3])",
             [](NativeCall& call) { call.fill(0, {axisX, axisY, axisZ}); })
        .add("static void MatrixIdentity4(out vector mat[4])",
             [](NativeCall& call) { call.fill(0, {axisX, axisY, axisZ, Vec3()}); })
        .add("static void AnglesToMatrix(vector ang, out vector mat[3])", [](NativeCall& call) {
            const Quat turn = rotationOfAngles(call[0].toVector());
            call.fill(1, {turn * axisX, turn * axisY, turn * axisZ});
        });
}

} // namespace

void addMaths(Library& library)
{
    addMath(library);
    addGenerator(library);
    addVector(library);
}

} // namespace walkerscope::enforce
