FROM python:3.13-slim
WORKDIR /src
COPY . .
RUN pip install --no-cache-dir -c constraints.txt ".[s3]" \
    && useradd --system --create-home bgrec \
    && install -d -o bgrec -m 700 /storage
USER bgrec
WORKDIR /home/bgrec
ENV BGREC_HOME=/home/bgrec/data
EXPOSE 8000
CMD ["bgrec", "serve", "--host", "0.0.0.0"]
