# Any image with a POSIX shell, awk and curl.
image: docker.io/curlimages/curl:8.16.0@sha256:463eaf6072688fe96ac64fa623fe73e1dbe25d8ad6c34404a669ad3ce1f104b6
# The script gives up after waitSeconds, with the last error. Kubernetes ends the Job
# startupSeconds later, which covers scheduling and the image pull. Keep their sum
# under the release's timeout.
waitSeconds: 480
startupSeconds: 90
pollSeconds: 5
callSeconds: 10
