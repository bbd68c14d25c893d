package stores

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3v1 "github.com/aws/aws-sdk-go/service/s3"
	"github.com/aws/aws-sdk-go/service/s3/s3iface"
)

// objectAPI stands for the client, as the SDK's guide advises for tests.
type objectAPI interface {
	DeleteObject(context.Context, *s3.DeleteObjectInput, ...func(*s3.Options)) (*s3.DeleteObjectOutput, error)
}

// ownAPI has the name of the method and nothing else of it.
type ownAPI interface {
	DeleteObject(context.Context, *s3.Client) error
}

func awsS3(ctx context.Context, c *s3.Client, api objectAPI, own ownAPI, bucket, key *string) {
	c.DeleteBucket(ctx, &s3.DeleteBucketInput{Bucket: bucket})             // census: object.delete-bucket
	c.DeleteObjects(ctx, &s3.DeleteObjectsInput{Bucket: bucket})           // census: object.delete-many
	api.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: bucket, Key: key}) // census: object.delete-one
	own.DeleteObject(ctx, c)
	_ = c.DeleteBucket // census: object.delete-bucket

	page, _ := c.ListObjectsV2(ctx, &s3.ListObjectsV2Input{Bucket: bucket})
	for _, object := range page.Contents {
		c.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: bucket, Key: object.Key}) // census: object.delete-many
	}
}

func awsS3Version1(ctx context.Context, c *s3v1.S3, api s3iface.S3API, bucket *string) {
	c.DeleteBucket(&s3v1.DeleteBucketInput{Bucket: bucket})                     // census: object.delete-bucket
	api.DeleteObjectsWithContext(ctx, &s3v1.DeleteObjectsInput{Bucket: bucket}) // census: object.delete-many
	api.DeleteBucketCors(&s3v1.DeleteBucketCorsInput{Bucket: bucket})
}
