"""A small Keras network with nearest and bilinear layers, through the TFLite converter."""

from pathlib import Path

import keras
import numpy as np
import tensorflow as tf
from keras import layers

SHAPE = (32, 48, 3)


def network(shape, last_layer):
    image = keras.Input(shape, name="image")
    half = layers.Conv2D(4, 3, 2, "same")(image)
    merged = layers.UpSampling2D()(layers.Conv2D(4, 3, 2, "same")(half)) + half
    whole = layers.UpSampling2D(interpolation="bilinear")(layers.Conv2D(2, 1)(merged))
    return keras.Model(image, last_layer(whole))


def convert(model, name, quantised=False):
    converter = tf.lite.TFLiteConverter.from_keras_model(model)
    if quantised:
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        converter.representative_dataset = lambda: [[np.random.default_rng(0).random((1, *SHAPE), np.float32)]]
    Path(f"{name}.tflite").write_bytes(converter.convert())


if __name__ == "__main__":
    keras.utils.set_random_seed(0)
    resizing = layers.Resizing(16, 24, "nearest")
    convert(network(SHAPE, resizing), "float")
    convert(network(SHAPE, resizing), "int8", quantised=True)
    convert(network((None, None, 3), resizing), "dynamic")
    old = layers.Lambda(lambda x: tf.compat.v1.image.resize_nearest_neighbor(x, (16, 24)))
    convert(network(SHAPE, old), "without_centres")
