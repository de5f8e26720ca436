// Maths libraries round these functions each in their own way, and a simulation makes much of a last bit. They agree on
// doubles to far more bits than a float has. So these take the place of the system's, for Bullet too, and a run gives
// the same frames on Linux and on Windows.
//
// No header declares them here, as some define them inline.

extern "C" {

float sinf(float x)
{
    return static_cast<float>(__builtin_sin(x));
}
float cosf(float x)
{
    return static_cast<float>(__builtin_cos(x));
}
float tanf(float x)
{
    return static_cast<float>(__builtin_tan(x));
}
float asinf(float x)
{
    return static_cast<float>(__builtin_asin(x));
}
float acosf(float x)
{
    return static_cast<float>(__builtin_acos(x));
}
float atan2f(float y, float x)
{
    return static_cast<float>(__builtin_atan2(y, x));
}
float powf(float x, float y)
{
    return static_cast<float>(__builtin_pow(x, y));
}
float logf(float x)
{
    return static_cast<float>(__builtin_log(x));
}
float log2f(float x)
{
    return static_cast<float>(__builtin_log2(x));
}
float log10f(float x)
{
    return static_cast<float>(__builtin_log10(x));
}

#ifndef _WIN32
// GCC joins a sine and a cosine into this. MinGW's is exact enough already, and cannot be replaced without its double.
void sincosf(float x, float* sine, float* cosine)
{
    *sine = sinf(x);
    *cosine = cosf(x);
}
#endif

} // extern "C"
