<mujoco model="allegro_right">
  <compiler angle="radian" />
  <worldbody>
    <body name="right_palm">
      <inertial pos="0.0997734 2.36e-05 3.35e-05" mass="0.4154" fullinertia="0.0001 0.0001 0.0001 -2.59292e-20 6.37745e-14 5.08417e-23" />
      <geom type="box" size="0.0199 0.02565 0.03445" pos="0.0633 -0.02715 0.00885" quat="0.02585 -0.70335 0.02326 0.71" />
      <geom type="box" size="0.01943 0.022 0.03314" pos="0.02925 -0.00353 0.00881" quat="0.47404 -0.52467 0.47704 0.52196" />
      <geom type="box" size="0.01995 0.02057 0.02521" pos="0.07756 0.02839 0.00877" quat="0.51321 0.48041 0.5166 -0.48883" />
      <body name="right_link_12.0" pos="0.0538222 0.0193566 0.0183237" quat="0.7064637 -0.7064032 -0.030151 0.0315361">
        <joint name="joint_12.0" axis="-1 0 0" range="0.263 1.396" armature="0.00373333" />
        <inertial pos="0 0 0" mass="0.0176" fullinertia="4.42222e-06 5.35813e-06 3.68875e-06 1.07576e-08 1.55385e-10 2.13983e-07" />
        <geom type="box" size="0.01556 0.01774 0.02209" pos="-0.01756 0.00913 0.01449" quat="0.01171 -0.70229 -0.71074 -0.03866" />
        <body name="right_link_13.0" pos="-0.027 0.005 0.0399" quat="1 0 0 0">
          <joint name="joint_13.0" axis="0 0 1" range="-0.105 1.163" armature="0.00373333" />
          <inertial pos="0 0 0" mass="0.0119" fullinertia="1.14441e-06 7.56905e-07 1.04766e-06 7.55709e-15 7.65353e-08 -3.68934e-16" />
          <geom type="box" size="0.00931 0.00977 0.01318" pos="-0.00062 2e-05 0.00937" quat="0.70553 0.70675 -0.03798 0.03583" />
          <site name="right_thumb_knuckle" pos="0 0 0" size="0.002" />
          <body name="right_link_14.0" pos="0 0 0.0177" quat="1 0 0 0">
            <joint name="joint_14.0" axis="0 1 0" range="-0.189 1.644" armature="0.00373333" />
            <inertial pos="0 0 0" mass="0.038" fullinertia="1.48203e-05 1.37796e-05 3.38026e-06 -8.74037e-11 2.45246e-07 1.0662e-08" />
            <geom type="box" size="0.00948 0.01283 0.02952" pos="-1e-05 0 0.02356" quat="0.0004 -0.99998 0.00053 -0.00609" />
            <site name="right_thumb_bend" pos="0 8.25e-05 0.0316599" size="0.002" />
            <body name="right_link_15.0" pos="0 0 0.0514" quat="1 0 0 0">
              <joint name="joint_15.0" axis="0 1 0" range="-0.162 1.719" armature="0.00373333" />
              <inertial pos="0 0 0.0164072" mass="0.0556" fullinertia="4.26411e-05 4.16637e-05 4.37742e-06 1.2054e-21 -1.08267e-21 9.73009e-09" />
              <geom type="capsule" size="0.01123" fromto="0.00051 0.0024 0.04205 0.00092 0.0024 -3e-05" />
              <geom type="capsule" size="0.01159" fromto="0.00047 -0.00193 0.04155 0.00061 -0.00193 0.00031" />
              <site name="right_thumb_tip" pos="0 0 0.0543" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_link_0.0" pos="0.0982314 0.0435236 3.66e-05" quat="0.7057408 -0.0308133 0.707126 0.0308738">
        <joint name="joint_0.0" axis="0 0 1" range="-0.47 0.47" armature="0.00373333" />
        <inertial pos="0 0 0" mass="0.0119" fullinertia="1.01668e-06 6.47687e-07 1.01668e-06 0 0 -5.04097e-23" />
        <body name="right_link_1.0" pos="0 0 0.0164" quat="1 0 0 0">
          <joint name="joint_1.0" axis="0 1 0" range="-0.196 1.61" armature="0.00373333" />
          <inertial pos="0 0 0" mass="0.065" fullinertia="2.90847e-05 2.74767e-05 5.67096e-06 2.23311e-14 2.58158e-14 -7.68643e-11" />
          <geom type="box" size="0.0095 0.01233 0.03285" pos="0.00016 -1e-05 0.0271" quat="0.00053 -1 -0.0003 5e-05" />
          <site name="right_index_knuckle" pos="0 -0.0001997 0" size="0.002" />
          <body name="right_link_2.0" pos="0 0 0.054" quat="1 0 0 0">
            <joint name="joint_2.0" axis="0 1 0" range="-0.174 1.709" armature="0.00373333" />
            <inertial pos="0 0 0" mass="0.0355" fullinertia="9.54621e-06 8.58621e-06 3.12159e-06 -1.29984e-10 -2.24715e-07 -9.54635e-09" />
            <geom type="box" size="0.0095 0.01273 0.02343" pos="1e-05 3e-05 0.02096" quat="0.00479 0.99997 0.00118 -0.00603" />
            <site name="right_index_bend" pos="0 -0.0001997 0" size="0.002" />
            <body name="right_link_3.0" pos="0 0 0.0384" quat="1 0 0 0">
              <joint name="joint_3.0" axis="0 1 0" range="-0.227 1.618" armature="0.00373333" />
              <inertial pos="0 0 0.0249228" mass="0.0368" fullinertia="1.68354e-05 2.68354e-05 2.0968e-05 0 0 8.77716e-22" />
              <geom type="capsule" size="0.01348" fromto="-0.00034 0 0.0244 -0.00028 0 0.00339" />
              <site name="right_index_tip" pos="0 0 0.0387" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_link_4.0" pos="0.1004734 2.36e-05 3.22e-05" quat="0.7064132 0 0.7077997 0">
        <joint name="joint_4.0" axis="0 0 1" range="-0.47 0.47" armature="0.00373333" />
        <inertial pos="0 0 0" mass="0.005" fullinertia="5.1458e-05 5.1458e-05 6.125e-05 0 0 0" />
        <body name="right_link_5.0" pos="0 0 0.0164" quat="1 0 0 0">
          <joint name="joint_5.0" axis="0 1 0" range="-0.196 1.61" armature="0.00373333" />
          <inertial pos="0 0 0" mass="0.065" fullinertia="2.90847e-05 2.74767e-05 5.67096e-06 2.23311e-14 2.58158e-14 -7.68643e-11" />
          <geom type="box" size="0.00954 0.0124 0.03279" pos="0.00016 -4e-05 0.02709" quat="0.00022 1 -0.00068 -0.00141" />
          <site name="right_middle_knuckle" pos="0 -2.36e-05 0" size="0.002" />
          <body name="right_link_6.0" pos="0 0 0.054" quat="1 0 0 0">
            <joint name="joint_6.0" axis="0 1 0" range="-0.174 1.709" armature="0.00373333" />
            <inertial pos="0 0 0" mass="0.0355" fullinertia="9.54621e-06 8.58621e-06 3.12159e-06 -1.29984e-10 -2.24715e-07 -9.54635e-09" />
            <geom type="box" size="0.00952 0.01274 0.02332" pos="-3e-05 4e-05 0.02113" quat="0.00031 0.99996 0.00049 -0.0086" />
            <site name="right_middle_bend" pos="0 -2.36e-05 0" size="0.002" />
            <body name="right_link_7.0" pos="0 0 0.0384" quat="1 0 0 0">
              <joint name="joint_7.0" axis="0 1 0" range="-0.227 1.618" armature="0.00373333" />
              <inertial pos="0 0 0.007676" mass="0.0484" fullinertia="1.59021e-05 1.46933e-05 4.10112e-06 1.07419e-14 -2.10687e-07 1.9534e-12" />
              <geom type="capsule" size="0.01348" fromto="-8e-05 0 0.02437 -0.00046 0 0.0038" />
              <site name="right_middle_tip" pos="0 0 0.0387" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_link_8.0" pos="0.0982314 -0.0434764 3.66e-05" quat="0.7057408 0.0308133 0.707126 -0.0308738">
        <joint name="joint_8.0" axis="0 0 1" range="-0.47 0.47" armature="0.00373333" />
        <inertial pos="0 0 0" mass="0.005" fullinertia="5.1458e-05 5.1458e-05 6.125e-05 0 0 9.91281e-22" />
        <body name="right_link_9.0" pos="0 0 0.0164" quat="1 0 0 0">
          <joint name="joint_9.0" axis="0 1 0" range="-0.196 1.61" armature="0.00373333" />
          <inertial pos="0 0 0" mass="0.065" fullinertia="2.90847e-05 2.74767e-05 5.67096e-06 2.23311e-14 2.58158e-14 -7.68643e-11" />
          <geom type="box" size="0.00952 0.01237 0.03292" pos="0.00014 -7e-05 0.02695" quat="0.0007 -1 -0.00035 -0.00011" />
          <site name="right_ring_knuckle" pos="0 -0.0001303 0" size="0.002" />
          <body name="right_link_10.0" pos="0 0 0.054" quat="1 0 0 0">
            <joint name="joint_10.0" axis="0 1 0" range="-0.174 1.709" armature="0.00373333" />
            <inertial pos="0 0 0" mass="0.0355" fullinertia="9.54621e-06 8.58621e-06 3.12159e-06 -1.29984e-10 -2.24715e-07 -9.54635e-09" />
            <geom type="box" size="0.00951 0.01277 0.02335" pos="1e-05 -0.0001 0.0207" quat="0.00269 -0.99998 0.0012 0.00534" />
            <site name="right_ring_bend" pos="0 -0.0001303 0" size="0.002" />
            <body name="right_link_11.0" pos="0 0 0.0384" quat="1 0 0 0">
              <joint name="joint_11.0" axis="0 1 0" range="-0.227 1.618" armature="0.00373333" />
              <inertial pos="0 0 0.0246273" mass="0.0264" fullinertia="1.10421e-05 1.0743e-05 1.8267e-06 3.68295e-15 -5.21289e-08 3.6799e-15" />
              <geom type="capsule" size="0.01348" fromto="-0.00019 -1e-05 0.02441 -0.00021 -1e-05 0.00331" />
              <site name="right_ring_tip" pos="0 0 0.0387" size="0.002" />
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="right_palm" body2="right_link_12.0" />
  </contact>
  <actuator>
    <position name="joint_12.0" joint="joint_12.0" kp="2.33333" kv="0.186667" ctrlrange="0.263 1.396" forcerange="-0.7 0.7" />
    <position name="joint_13.0" joint="joint_13.0" kp="2.33333" kv="0.186667" ctrlrange="-0.105 1.163" forcerange="-0.7 0.7" />
    <position name="joint_14.0" joint="joint_14.0" kp="2.33333" kv="0.186667" ctrlrange="-0.189 1.644" forcerange="-0.7 0.7" />
    <position name="joint_15.0" joint="joint_15.0" kp="2.33333" kv="0.186667" ctrlrange="-0.162 1.719" forcerange="-0.7 0.7" />
    <position name="joint_0.0" joint="joint_0.0" kp="2.33333" kv="0.186667" ctrlrange="-0.47 0.47" forcerange="-0.7 0.7" />
    <position name="joint_1.0" joint="joint_1.0" kp="2.33333" kv="0.186667" ctrlrange="-0.196 1.61" forcerange="-0.7 0.7" />
    <position name="joint_2.0" joint="joint_2.0" kp="2.33333" kv="0.186667" ctrlrange="-0.174 1.709" forcerange="-0.7 0.7" />
    <position name="joint_3.0" joint="joint_3.0" kp="2.33333" kv="0.186667" ctrlrange="-0.227 1.618" forcerange="-0.7 0.7" />
    <position name="joint_4.0" joint="joint_4.0" kp="2.33333" kv="0.186667" ctrlrange="-0.47 0.47" forcerange="-0.7 0.7" />
    <position name="joint_5.0" joint="joint_5.0" kp="2.33333" kv="0.186667" ctrlrange="-0.196 1.61" forcerange="-0.7 0.7" />
    <position name="joint_6.0" joint="joint_6.0" kp="2.33333" kv="0.186667" ctrlrange="-0.174 1.709" forcerange="-0.7 0.7" />
    <position name="joint_7.0" joint="joint_7.0" kp="2.33333" kv="0.186667" ctrlrange="-0.227 1.618" forcerange="-0.7 0.7" />
    <position name="joint_8.0" joint="joint_8.0" kp="2.33333" kv="0.186667" ctrlrange="-0.47 0.47" forcerange="-0.7 0.7" />
    <position name="joint_9.0" joint="joint_9.0" kp="2.33333" kv="0.186667" ctrlrange="-0.196 1.61" forcerange="-0.7 0.7" />
    <position name="joint_10.0" joint="joint_10.0" kp="2.33333" kv="0.186667" ctrlrange="-0.174 1.709" forcerange="-0.7 0.7" />
    <position name="joint_11.0" joint="joint_11.0" kp="2.33333" kv="0.186667" ctrlrange="-0.227 1.618" forcerange="-0.7 0.7" />
  </actuator>
</mujoco>
