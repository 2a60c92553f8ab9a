FROM --platform=$BUILDPLATFORM docker.io/library/golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN --mount=type=cache,target=/go/pkg/mod go mod download
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=dev
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    GOOS=$TARGETOS GOARCH=$TARGETARCH make build VERSION="$VERSION"

# CI systems need a shell in the image, and pull and diff need git.
FROM docker.io/library/alpine:3.22
# A mounted checkout usually belongs to another user.
RUN apk add --no-cache git openssh-client && git config --system safe.directory '*' && mkdir -m 1777 /cache
COPY --from=build /src/bin/fluxgate /usr/local/bin/fluxgate
COPY LICENSE /usr/share/licenses/fluxgate/LICENSE
# Any user can write here, so the image also works with --user.
ENV HOME=/tmp
# Mount a volume here to keep pulled charts and results between runs.
ENV FLUXGATE_CACHE_DIR=/cache/fluxgate
USER 65534:65534
WORKDIR /repo
ENTRYPOINT ["fluxgate"]
CMD ["verify"]
