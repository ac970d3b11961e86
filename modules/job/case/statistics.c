/* Means and frequencies of the rows that a case has logged. */
#include "job/case/statistics.h"

#include <complex.h>
#include <math.h>

enum { BATCHES = 5, LEAST_PERIODS = 3, BISECTIONS = 16 };

/* Student's t for 95%, with BATCHES - 1 degrees of freedom. */
static const double student = 2.776;

double kwj_mean(kwj_series series)
{
    double sum = 0;
    for (size_t i = 0; i < series.count; i++)
        sum += series.values[i * series.stride];
    return sum / (double)series.count;
}

double kwj_deviation(kwj_series series)
{
    const double mean = kwj_mean(series);
    double sum = 0;
    for (size_t i = 0; i < series.count; i++)
        sum += pow(series.values[i * series.stride] - mean, 2);
    return sqrt(sum / (double)series.count);
}

/* Samples that follow each other are alike, so their own spread would promise too much. The means
 * of a few long batches are nearly independent, and they also show a drift. */
double kwj_uncertainty(kwj_series series)
{
    if (series.count < BATCHES)
        return NAN;
    double means[BATCHES];
    for (size_t batch = 0; batch < BATCHES; batch++) {
        const size_t first = batch * series.count / BATCHES,
                     end = (batch + 1) * series.count / BATCHES;
        means[batch] = kwj_mean(
            (kwj_series){series.values + first * series.stride, end - first, series.stride});
    }
    return student * kwj_deviation((kwj_series){means, BATCHES, 1}) / sqrt(BATCHES - 1);
}

/* Of the Fourier transform under a Hann window. */
static double amplitude_at(kwj_series series, double mean, double frequency)
{
    double complex sum = 0;
    for (size_t i = 0; i < series.count; i++)
        sum += (series.values[i * series.stride] - mean) *
               pow(sin(M_PI * ((double)i + 0.5) / (double)series.count), 2) *
               cexp(2 * M_PI * I * frequency * (double)i);
    return cabs(sum);
}

double kwj_frequency(kwj_series series, double highest)
{
    const double mean = kwj_mean(series), line = 1 / (double)series.count;
    double best = 0, top = 0;
    for (size_t n = 1; (double)n * line / 2 <= fmin(highest, 0.5); n++) {
        const double amplitude = amplitude_at(series, mean, (double)n * line / 2);
        best = amplitude > top ? (double)n * line / 2 : best;
        top = fmax(top, amplitude);
    }
    for (int turn = 2; turn < BISECTIONS; turn++) {
        const double reach = ldexp(line, -turn);
        best += amplitude_at(series, mean, best + reach) > amplitude_at(series, mean, best - reach)
                    ? reach
                    : -reach;
    }
    return best >= LEAST_PERIODS * line ? best : NAN;
}
