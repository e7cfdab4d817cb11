FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /out/gridpress ./cmd/gridpress

# Alpine brings CA certificates for the webhooks, and wget for a health check. Time zones are in the binary.
FROM alpine:3.22
COPY --from=build /out/gridpress /usr/local/bin/gridpress
COPY configs/server.yaml /etc/gridpress/config.yaml
ENV GRIDPRESS_CONFIG=/etc/gridpress/config.yaml
USER 65532:65532
EXPOSE 8080 8081
ENTRYPOINT ["gridpress"]
CMD ["serve", "--listen", ":8080", "--desk-listen", ":8081"]
