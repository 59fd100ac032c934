/* A thief walks past a guard, over a Unix socket:
 *
 *   botd serve --characters . --listen unix:botd.sock &
 *   cc -o guard guard.c && ./guard botd.sock bloodhound
 *
 * It picks values out of the replies with strstr. A game would use its JSON library.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

#define TICK 0.25 /* seconds */

static int botd;
static FILE *replies;
static char *reply;

/* Sends one line, and leaves the answer in reply. */
static void ask(const char *format, ...) {
    static size_t capacity;
    va_list args;
    va_start(args, format);
    vdprintf(botd, format, args);
    va_end(args);
    if (getline(&reply, &capacity, replies) < 0 || !strstr(reply, "\"ok\":true")) {
        fprintf(stderr, "botd said: %s\n", reply ? reply : "nothing");
        exit(1);
    }
}

static double number_after(const char *key) {
    const char *at = strstr(reply, key);
    return at ? atof(at + strlen(key)) : 0;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: guard SOCKET CHARACTER\n");
        return 2;
    }
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", argv[1]);
    botd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(botd, (struct sockaddr *)&address, sizeof address) < 0) {
        perror(argv[1]);
        return 1;
    }
    replies = fdopen(botd, "r");

    ask("{\"op\":\"spawn\",\"bot\":\"guard\",\"character\":\"%s\"}\n", argv[2]);
    double suspicion = 0, rise = 0, fall = 0;
    for (int tick = 0; tick < 80; tick++) {
        double now = tick * TICK;
        if (tick % 4 == 0) { /* asking again now and then picks up a saved file */
            ask("{\"op\":\"params\",\"bot\":\"guard\"}\n");
            rise = number_after("\"meter.rise\":");
            fall = number_after("\"meter.fall\":");
        }

        int in_sight = now >= 1 && now < 3;
        suspicion += (in_sight ? rise : -fall) * TICK;
        suspicion = suspicion < 0 ? 0 : suspicion > 1 ? 1 : suspicion;
        ask("{\"op\":\"step\",\"time\":%.17g,\"bots\":[{\"bot\":\"guard\","
            "\"facts\":{\"suspicion\":%.17g,\"sees_player\":%s},\"events\":[%s]}]}\n",
            now, suspicion, in_sight ? "true" : "false", now == 14 ? "\"noise\"" : "");

        char state[64], row[64];
        const char *move = strstr(reply, "\"state\":");
        if (sscanf(move, "\"state\":[\"%63[^\"]\"],\"taken\":[\"%63[^\"]", state, row) == 2)
            printf("%5.2f %s: %s (%s)\n", now, argv[2], state, row);
    }
    return 0;
}
